// Shows the problem and the case that the address names.

import { addressOf, readAddress } from "./address.js";
import { attacks } from "./attacks.js";
import { find } from "./dom.js";
import { queen } from "./queen.js";
import { steps } from "./steps.js";
import { View } from "./view.js";
import { Workbench } from "./workbench.js";

const tabs = [new View(queen), new View(steps), new View(attacks)].map((view) => {
  const { problem } = view;
  const link = find(document, `nav a[href="#${problem.name}"]`, HTMLAnchorElement);
  // Following the link to the open tab would only add an entry to the history.
  link.addEventListener("click", (event) => {
    if (link.ariaCurrent && !event.ctrlKey && !event.metaKey && !event.shiftKey) event.preventDefault();
  });
  return { problem, view, link, workbench: new Workbench(problem, view) };
});

function followAddress() {
  const { name, values } = readAddress(location.hash);
  const named = location.hash === "" ? tabs[0] : tabs.find(({ problem }) => problem.name === name);
  const current = named ?? tabs[0];
  for (const tab of tabs) {
    tab.link.ariaCurrent = tab === current ? "page" : null;
    tab.view.section.hidden = tab !== current;
  }
  document.title = `${current.link.text} · Queenside`;
  find(document, "#workbench", HTMLElement).replaceChildren(current.workbench.section);

  const { problem, view } = current;
  if (named && view.accepts(values)) view.open(values);
  else view.refuseLink(location.hash, addressOf(problem.name, Object.values(problem.first)));
}

addEventListener("hashchange", followAddress);
followAddress();
