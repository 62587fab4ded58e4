/** What each tint means, in the colours of the current theme. */

import { ELEMENT_TYPES, type ElementType } from "../protocol";

const MEANINGS: Record<ElementType, string> = {
  lead: "Catches the reader's attention and points to the position.",
  position: "Your stance on the question: what the whole essay argues.",
  claim: "A reason that supports the position.",
  counterclaim: "An objection that a fair reader might raise.",
  rebuttal: "Your answer to that objection.",
  evidence: "Facts, examples, sources and reasoning that back a point.",
  conclusion: "What the argument has established.",
};

const tint = (type: ElementType) => `var(--vscode-suasion-${type}Background)`;

/** For a tooltip, where VS Code allows exactly this form of inline style. */
export function legendLine(): string {
  return ELEMENT_TYPES.map((type) => `<span style="background-color:${tint(type)};">&nbsp;${type}&nbsp;</span>`).join(
    " ",
  );
}

export function legendPage(): string {
  const rows = ELEMENT_TYPES.map(
    (type) => `<dt style="background: ${tint(type)}">${type}</dt><dd>${MEANINGS[type]}</dd>`,
  );
  return `<h1>The parts of an argument</h1>
    <dl class="legend">${rows.join("")}</dl>
    <p>An underline marks a note. Point at any tinted passage to see its type and how persuasive it is.</p>
    <p>To have the types written in front of each passage, run <b>Suasion: Toggle Type Labels</b>.</p>`;
}
