// The table's page: it shows the server's messages one after another, and reads the keyboard.

import { connect, send } from "./connection.js";
import { askToResign, showHelp, showScores } from "./dialogs.js";
import * as dnup from "./dnup.js";
import { $, $$, fill, h } from "./dom.js";
import { addOpeningToLog, addToLog, isIntrusion, openingInWords, rematchInWords, setLog } from "./log.js";
import * as luz from "./luz.js";
import { pause, setPace } from "./motion.js";
import { keepStep, keptStep, startReplay } from "./replay.js";
import { MILESTONES, addressOf, askForHint, hasEnded, isMyTurn, isSame, isSeated, nameOf, say, table } from "./shared.js";
import { _, languageChooser, roughly } from "./words.js";

const inbox = [];
let game;
let news = ""; // The latest move or milestone, in words.
let hasPicked = false; // Since the board was drawn.
let doubt = null; // The prompt whose move the server has been asked about.
let rematch = null; // Its address.
let replay = null; // It borrows `table`, and keeps the game's own view and history in `replay.kept`.
let isClosed = false;
let usesKeys = false;

const handlers = {
  welcome(message) {
    setOnline(true);
    if (replay) return send({ type: "replay" }); // For the reviews that it has missed.
    const isLost = table.sent === message.turn && !message.is_over;
    // What came since the line dropped is news, or else what came since this browser was last here.
    const seen = table.openings?.length ?? message.openings.slice(0, -1).findLastIndex(({ is_yours }) => is_yours) + 1;
    const isNew = !game && seen === 0;
    Object.assign(table, message, { history: [...message.events], sent: null });
    game = { dnup, luz }[table.game];
    $("#title").textContent = table.title;
    news = message.events.at(-1)?.text ?? "";
    setLog(table.history, table.openings);
    if (table.follows && isNew && table.asked_by !== table.seat && !hasEnded()) announce(rematchInWords());
    table.openings.slice(seen).forEach(warnOf);
    draw();
    if (hasEnded() && keptStep() !== null) send({ type: "replay" });
    if (isLost) say(_("The connection is back, but your move was not made. It is still your turn."), "refusal");
  },

  async update(message) {
    // A page that has fallen far behind hurries.
    setPace(table.pace * (inbox.length > 2 * table.seats.length ? 0.3 : 1));
    Object.assign(table, { isBusy: true, sent: null });
    offer();
    if (message.is_over) $("#question").close();
    for (const [index, event] of message.events.entries()) {
      table.history.push(event);
      addToLog(event);
      if (index === 0 || MILESTONES.includes(event.type)) say((news = event.text));
      await game.show(event);
      if (event.type === "round_ended") await endRound(event, message);
      if (event.type === "ended_early") showScores(game, { ...message, history: table.history }, { onward: _("See the table") });
    }
    Object.assign(table, message);
    draw();
    if (inbox.length > 1) await pause(400);
  },

  hint({ move, label, chance }) {
    if (!isMyTurn()) return;
    const id = game.suggest(move);
    offer();
    $(`#${id}`).classList.add("hinted");
    $(`#${id}`).focus();
    const details = { move: label, chance: roughly(chance) };
    say(_("Hint: {move}. The bot then gives you {chance} to win the game.", details), "turn");
  },

  refused({ text, request, final, rematch: latest }) {
    if (request?.type === "check") {
      if (table.isBusy || !doubt || request.turn !== table.turn || !isSame(doubt.doubt, request.move)) return;
      if (!(doubt.isWrong && hasPicked)) return say(`${_("Your turn.")} ${text}`, "turn");
    } else if (request?.type === "move") {
      Object.assign(table, { isBusy: false, sent: null });
      offer();
    } else if (final) {
      if (replay) leaveReplay();
      isClosed = table.isBusy = $("#board").inert = true;
      fill($("#controls"),
        latest && h("a.button.primary", { href: addressOf(latest) }, _("Go to the latest game")),
        h("a.button", { href: "/" }, _("Go to your tables")));
      $("#download").hidden = $("#resign").hidden = true;
    }
    say(text, "refusal");
  },

  offline() {
    table.isBusy = true;
    setOnline(false);
    if (game && !replay) offer();
    say(table.sent === null
      ? _("No connection to the table. Trying again…")
      : _("No connection to the table, so your move may not have arrived. Trying again…"), "refusal");
  },

  opened(opening) {
    table.openings.push(opening);
    addOpeningToLog(opening);
    warnOf(opening);
  },

  joined({ seat }) {
    if (seat === table.seat && $("#notice .intrusion")) return; // That says more.
    announce(seat === table.seat
      ? _("Your link was opened in another window, which sees what you see.")
      : _("The link for {name} was opened in another window.", { name: nameOf(seat) }));
  },

  rematch({ id, by }) {
    rematch = addressOf(id);
    if (by === null) return replay || offer();
    if (replay) announce(_("{name} asked for a rematch.", { name: nameOf(by) }), rematchButton());
    else location = rematch;
  },

  record({ name, text }) {
    h("a", { download: name, href: URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" })) }).click();
  },

  replay(message) {
    if (replay) return replay.add(message.reviews);
    const kept = { view: table.view, history: table.history };
    $("#board").classList.add("replay");
    replay = { kept, ...startReplay(game, message, leaveReplay) };
  },

  review: (message) => replay?.add([message]),
};

async function receive(message) {
  if (inbox.push(message) > 1) return;
  for (; inbox.length; inbox.shift()) {
    try {
      await handlers[inbox[0].type](inbox[0]);
    } catch (error) {
      reportError(error);
      say(_("Something went wrong on this page. Reload it: the game is safe."), "refusal");
    }
  }
}

function draw() {
  [table.isBusy, hasPicked] = [!table.isOnline, false];
  if (hasEnded()) table.view.to_move = table.winner;
  $("#round").textContent = game.heading(table.view);
  $("#board").className = table.game;
  game.draw(onPick);
  offer();
  prompt();
  $("#download").hidden = $("#resign").hidden = hasEnded() || !isSeated();
  document.title = isMyTurn() ? _("Your turn · {game}", { game: table.title }) : table.title;
  $("#board").dataset.turn = table.turn;
}

function onPick() {
  hasPicked = true;
  offer();
  if (!table.isBusy) prompt();
}

/** Bring the buttons up to date with the view and the player's pick. */
function offer() {
  doubt = null;
  if (hasEnded()) {
    fill($("#controls"), rematchButton(), askButton("replay", _("Replay")), askButton("record", _("Download")));
  } else if (isSeated()) {
    game.offer();
    // A move can take away the button that made it, and the keyboard's place with it.
    if (usesKeys && !table.isBusy && document.activeElement === document.body) $(".own button.card")?.focus();
  }
}

/** Say whose turn it is, and what the player's pick would do. */
function prompt() {
  const { view } = table;
  if (hasEnded()) return say(table.is_over ? news : _("This table has reached its limit of moves, with no winner."), "turn");
  if (!isMyTurn()) {
    const { name, bot } = table.seats[view.to_move];
    return say(game.waiting(name) || (bot ? _("{name} is thinking.", { name }) : _("{name} is to move.", { name })), "", news);
  }
  const asked = game.prompt();
  if (asked.opening) return say(asked.opening, "turn", news);
  if (asked.question) return hasPicked ? say(asked.question, "turn") : say(`${_("Your turn.")} ${asked.question}`, "turn", news);
  doubt = asked;
  say(_("Your turn."), "turn");
  send({ type: "check", turn: table.turn, move: asked.doubt });
}

/** A button that asks the server for something, and so is disabled while the line is down. */
const askButton = (type, label, look = "button", attributes = {}) =>
  h(`${look}.asks`, { id: type, disabled: table.isOnline ? null : "", onclick: () => send({ type }), ...attributes }, label);

function setOnline(isOnline) {
  table.isOnline = isOnline;
  for (const button of $$(".asks")) button.disabled = !isOnline;
}

function rematchButton() {
  if (rematch) return h("a.button.primary", { href: rematch }, _("Join rematch"));
  return table.seat === null ? h("a.button.primary", { href: "/" }, _("New table")) : askButton("rematch", _("Rematch"), "button.primary");
}

/** Put up a notice that stays until it is dismissed. */
function announce(...contents) {
  fill($("#notice"), h("p", {}, contents), h("button.quiet", { onclick: () => fill($("#notice")), "aria-label": _("Close") }, "✕"));
}

const warnOf = (opening) => isIntrusion(opening) && announce(h("span.intrusion", {}, openingInWords(opening)));

function leaveReplay() {
  Object.assign(table, replay.kept);
  replay = null;
  keepStep(null);
  fill($("#note"));
  setLog(table.history, table.openings);
  draw();
  $("#replay")?.focus();
}

/** Show a round's last board and its result until the player goes on, or to a spectator for a while. */
async function endRound(event, next) {
  table.view = next.is_over ? next.view : { ...table.view, ...game.ended(event), scores: event.scores, to_move: null };
  game.draw(onPick);
  await pause(900);
  showScores(game, { ...next, history: table.history }, { onward: next.is_over ? _("See the table") : game.rounds.next });
  if (next.is_over) return;
  const closed = new Promise((done) => $("#result").addEventListener("close", done, { once: true }));
  await (isSeated() ? closed : Promise.race([closed, pause(6000)]));
  $("#result").close();
}

/** Return what a key does at the table, if anything. */
function actionFor({ key, target }) {
  if (replay) return replay.keys[key];
  if (!isSeated() || hasEnded()) return null;
  const cards = $$(".own button.card");
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step) {
    const from = cards.includes(target) ? cards.indexOf(target) : Math.min(0, -step);
    return () => cards.at((from + step) % cards.length)?.focus();
  }
  if (key === "Enter") {
    const confirms = target.matches("#safety") || ($("[aria-pressed=true]") && target.matches("body, .card, [aria-pressed=true]"));
    return confirms && game.confirm;
  }
  if (key === "Escape" || /^\d$/.test(key)) {
    return () => {
      if (key === "Escape") game.clear();
      else game.pickNumber(Number(key));
      onPick();
      ($(".bets [aria-pressed=true]") ?? $(".own [aria-pressed=true]"))?.focus();
    };
  }
  return { h: askForHint, ...game.keys }[key.toLowerCase()];
}

document.onkeydown = (event) => {
  usesKeys = true;
  if (!game || isClosed || $("dialog[open]") || event.target.matches("select")) return;
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
};
addEventListener("pointerdown", () => (usesKeys = false));
window.onhashchange = () => location.reload();
window.onpageshow = ({ persisted }) => persisted && location.reload();

$("#lobby").title = _("Your tables");
$("#log-title").textContent = _("Log");
$("main > header").append(
  h("button.quiet", { id: "open-scores", onclick: () => game && showScores(game, { ...table, ...replay?.kept }) }, _("Scores")),
  h("button.quiet", { id: "open-help", onclick: () => game && showHelp(game) }, _("Help")),
  languageChooser());
$("aside header").append(
  askButton("record", _("Download"), "button.quiet", { id: "download", hidden: "", title: _("Download the game so far, as you have seen it") }),
  askButton("resign", _("Resign"), "button.quiet", { hidden: "", onclick: askToResign }));
say(_("Connecting…"));
connect(receive);
