// Shows the view that the address names, as in #queen/4,4,6,2, and keeps the address up to date.

import { attacks } from "./attacks.js";
import { find } from "./dom.js";
import { queen } from "./queen.js";
import { steps } from "./steps.js";
import { View } from "./view.js";
import { Workbench } from "./workbench.js";

const views = [queen, steps, attacks].map((problem) => new View(problem));
const workbench = new Workbench(find(document, ".workbench", HTMLElement));

function followAddress() {
  const [name, values] = location.hash.slice(1).split("/");
  const current = views.find((view) => view.problem.name === name) ?? views[0];
  for (const view of views) {
    const link = find(document, `nav a[href="#${view.problem.name}"]`, HTMLAnchorElement);
    link.ariaCurrent = view === current ? "page" : null;
    view.section.hidden = view !== current;
    if (view === current) document.title = `${link.text} · Queenside`;
  }
  current.open(values?.split(",") ?? []);
  workbench.open(current.problem);
}

addEventListener("hashchange", followAddress);
followAddress();
