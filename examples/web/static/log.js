// The list of what has happened.

import { $, fill, h } from "./dom.js";
import { MILESTONES } from "./shared.js";

const log = $("#log");

export const entry = ({ type, text }) => h(MILESTONES.includes(type) ? "li.milestone" : "li", {}, text);

/** Follow the log's end through a change, unless the reader has scrolled away from it. */
function keepingPlace(change) {
  const { scrollTop } = log;
  const isAtEnd = log.scrollHeight - scrollTop - log.clientHeight < 8;
  change();
  log.scrollTop = isAtEnd ? log.scrollHeight : scrollTop;
}

export const addToLog = (event) => keepingPlace(() => log.append(entry(event)));
export const setLog = (events) => keepingPlace(() => fill(log, events.map(entry)));
