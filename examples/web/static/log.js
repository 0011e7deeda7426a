// The list of what has happened.

import { $, fill, h } from "./dom.js";
import { MILESTONES, addressOf, nameOf, table } from "./shared.js";
import { _ } from "./words.js";

const log = $("#log");

export const entry = ({ type, text }) => h(MILESTONES.includes(type) ? "li.milestone" : "li", {}, text);

/** Whether another browser has seen this seat's cards. */
export const isIntrusion = ({ seat, is_yours }) => seat === table.seat && !is_yours;

export function openingInWords(opening) {
  const name = nameOf(opening.seat);
  if (opening.by_host) return _("The link for {name} was opened in the host's browser.", { name });
  return isIntrusion(opening) ? _("Your link was opened in another browser.") : _("The link for {name} was opened.", { name });
}

/** Say who asked for this rematch, and link to the game before it. */
export const rematchInWords = () => [
  table.asked_by !== null && `${_("{name} asked for a rematch.", { name: nameOf(table.asked_by) })} `,
  h("a", { href: addressOf(table.follows) }, _("See the last game")),
];

const openingEntry = (opening) => h(isIntrusion(opening) ? "li.opening.intrusion" : "li.opening", {}, openingInWords(opening));

/** Follow the log's end through a change, unless the reader has scrolled away from it. */
function keepingPlace(change) {
  const { scrollTop } = log;
  const isAtEnd = log.scrollHeight - scrollTop - log.clientHeight < 8;
  change();
  log.scrollTop = isAtEnd ? log.scrollHeight : scrollTop;
}

export const addToLog = (event) => keepingPlace(() => log.append(entry(event)));
export const addOpeningToLog = (opening) => keepingPlace(() => log.append(openingEntry(opening)));

/** List the events, with each opening of a link where it came among them. */
export function setLog(events, openings) {
  const before = (index) => openings.filter(({ after }) => Math.min(after, events.length) === index).map(openingEntry);
  keepingPlace(() => fill(log, table.follows && h("li.opening", {}, rematchInWords()), events.flatMap((event, index) => [...before(index), entry(event)]), before(events.length)));
}
