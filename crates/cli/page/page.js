// Puts the page together.

import { all, one } from "./dom.js";
import { judgementView } from "./judgement.js";
import { switchLanguage, translate } from "./language.js";
import { Panel } from "./panel.js";
import { reportView } from "./report.js";

const panels = all("[role=tabpanel]").map((section) => new Panel(section, section.id === "judge" ? judgementView : reportView));
const tabs = all("[role=tab]");
let shown;

function select(chosen) {
  tabs.forEach((tab, index) => {
    tab.ariaSelected = index === chosen;
    tab.tabIndex = index === chosen ? 0 : -1;
    panels[index].section.hidden = index !== chosen;
  });
  shown = panels[chosen];
  shown.part(".notice").after(one("#key"));
  sessionStorage.tab = chosen;
}

tabs.forEach((tab, index) => {
  tab.onclick = () => select(index);
  tab.onkeydown = ({ key }) => {
    const position = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[key];
    if (position === undefined) return;
    const next = (position + tabs.length) % tabs.length;
    select(next);
    tabs[next].focus();
  };
});

one("#key").onsubmit = (event) => {
  event.preventDefault();
  shown.form.requestSubmit();
};
one("#language").onclick = switchLanguage;

translate();
select(Number(sessionStorage.tab ?? 0));
