/** @import {Failure} from "../types.js" */
import { h } from "../../preact/preact.js";
import { capitalise } from "../format.js";

/**
 * Stands in for a part of the page that could not be fetched.
 * @param {Failure} failure
 */
export function failureView({ message, retry }) {
  const again = h("button", { onClick: retry }, "Try again");
  return h("div", { class: "failure buttons", role: "alert" }, h("span", {}, capitalise(message)), again);
}
