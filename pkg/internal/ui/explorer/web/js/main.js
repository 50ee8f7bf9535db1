// Joins the session to the views. Preact changes only what differs, so a control keeps its focus, text and open menu.

import { h, render } from "../preact/preact.js";
import { loadCatalogue } from "./catalogue.js";
import { keepingFocus, listen } from "./input.js";
import { Session } from "./session.js";
import { pageView } from "./view/page.js";

const root = document.getElementById("page");

function start() {
  const session = new Session((state) => {
    keepingFocus(() => render(pageView(state, session), root));
    document.body.ariaBusy = String(state.busy);
    if (state.position)
      document.title = [state.position.position, state.position.about.title].filter(Boolean).join(" · ");
  });
  listen(session);
  session.restore();
}

loadCatalogue().then(start, (error) =>
  render(h("p", { id: "error", class: "card", role: "alert" }, error.message), root),
);
