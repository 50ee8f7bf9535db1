// Draws the page whenever the coordinator has news.

import { render } from "../preact/preact.js";
import { follow } from "./feed.js";
import { pageView } from "./view.js";

follow((news) => {
  render(pageView(news), document.getElementById("page"));
  const { solve, title } = news.update ?? {};
  const lead = news.state === "solving" && solve ? solve.percent : news.state;
  document.title = `${lead} · ${title || "tiqtaq"}`;
});
