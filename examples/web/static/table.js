// The table's page: it shows the server's messages one after another, and reads the keyboard.

import { connect } from "./connection.js";
import * as dnup from "./dnup.js";
import { $, $$, fill, h, percent } from "./dom.js";
import * as luz from "./luz.js";
import { pause, setPace } from "./motion.js";
import { askForHint, isMyTurn, isSame, isSeated, nameOf, say, table } from "./shared.js";

const MILESTONES = ["went_out", "trick_won", "round_ended", "round_started", "game_ended"];
const inbox = [];
let game;
let news = ""; // The latest move or milestone, in words.

const handlers = {
  welcome(message) {
    Object.assign(table, message, { history: [] });
    game = { dnup, luz }[table.game];
    $("#title").textContent = game.title;
    $("#board").className = table.game;
    for (const help of $$("[data-game]")) help.hidden = help.dataset.game !== table.game;
    fill($("#log"));
    note(message.events);
    news = message.events.at(-1)?.text ?? "";
    draw();
  },

  async update(message) {
    // A page that has fallen far behind hurries.
    setPace(table.pace * (inbox.length > 2 * table.seats.length ? 0.3 : 1));
    table.isBusy = true;
    offer();
    for (const [index, event] of message.events.entries()) {
      note([event]);
      if (index === 0 || MILESTONES.includes(event.type)) say((news = event.text));
      await game.show(event);
      if (event.type === "round_ended") {
        await pause(900);
        await showResult(event, message.view);
      }
    }
    Object.assign(table, message);
    draw();
    if (inbox.length) await pause(400);
  },

  hint({ move, chance }) {
    if (!isMyTurn()) return;
    const [id, words] = game.suggest(move);
    offer();
    $(`#${id}`).classList.add("hinted");
    $(`#${id}`).focus();
    say(`Hint: ${words}. The bot then gives you about ${percent(chance)} to win the game.`, "turn");
  },

  refused({ text, request, final }) {
    if (request?.type === "check" && !(table.checking && isSame(table.checking, request.move))) return;
    if (request?.type === "move") {
      table.isBusy = false;
      offer();
    }
    if (final) fill($("#controls"), h("a.button", { href: "/" }, "Go to your tables"));
    say(text, "refusal");
  },

  offline() {
    table.isBusy = true;
    if (game) offer();
    say("No connection to the table. Trying again…", "refusal");
  },
};

async function receive(message) {
  if (inbox.push(message) > 1) return;
  for (; inbox.length; inbox.shift()) {
    try {
      await handlers[inbox[0].type](inbox[0]);
    } catch (error) {
      reportError(error);
      say("Something went wrong on this page. Reload it: the game is safe.", "refusal");
    }
  }
}

function note(events) {
  table.history.push(...events);
  $("#log").append(...events.map(({ type, text }) => h(MILESTONES.includes(type) ? "li.milestone" : "li", {}, text)));
  $("#log").scrollTop = $("#log").scrollHeight;
}

function draw() {
  table.isBusy = false;
  $("#round").textContent = game.heading();
  game.draw(offer);
  offer();
  document.title = isMyTurn() ? `Your turn · ${game.title}` : game.title;
  $("#board").dataset.turn = table.turn;
}

/** Bring the buttons and the line above them up to date with the view and the player's pick. */
function offer() {
  const { view } = table;
  table.checking = null;
  const prompt = isSeated() ? game.offer() : "";
  if (table.isBusy) return;
  if (view.is_over || table.cut_short) {
    say(view.is_over ? news : "This table has reached its limit of moves, with no winner.", "turn");
    fill($("#controls"), h("a.button.primary", { href: "/" }, "New table"));
  } else if (isMyTurn()) {
    say($("[aria-pressed=true]") ? prompt : `${news} ${prompt}`, "turn");
  } else {
    say(`${news} ${nameOf(view.to_move)} is ${table.seats[view.to_move].bot ? "thinking" : "to move"}.`);
  }
}

/** Show how a round ended until the player goes on, or to a spectator for a while. */
async function showResult(event, { winner }) {
  const dialog = $("#result");
  const columns = game.results(event);
  const standings = [...table.seats.keys()].sort(
    (a, b) => (b === winner) - (a === winner) || event.scores[b] - event.scores[a]);
  const victory = () => (winner === table.seat ? "You win!" : `${nameOf(winner)} wins`);
  $("#result h2").textContent = winner === null ? `Round ${event.round} is over` : victory();
  $("#result p").textContent = table.history.at(-2).text;
  $("#result button").textContent = winner === null ? "Next round" : "See the table";
  fill($("#result table"),
    h("tr", {}, ["Player", ...Object.keys(columns)].map((name) => h("th", {}, name))),
    standings.map((seat) => h("tr", {},
      h("td", {}, nameOf(seat)), Object.values(columns).map((column) => h("td", {}, column[seat])))));
  dialog.showModal();
  if (winner !== null) return;
  const closed = new Promise((done) => (dialog.onclose = done));
  if (!isSeated()) Promise.race([closed, pause(6000)]).then(() => dialog.close());
  await closed;
}

function press(event) {
  if (!game || !isSeated() || $("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const { key, target } = event;
  const cards = $$(".own button.card");
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step) {
    const from = cards.includes(target) ? cards.indexOf(target) : Math.min(0, -step);
    cards.at((from + step) % cards.length)?.focus();
  } else if (key === "Enter" && $("[aria-pressed=true]") && target.matches("body, .card, [aria-pressed=true]")) {
    $("#play")?.click();
  } else if (key === "Escape" || /^\d$/.test(key)) {
    if (key === "Escape") game.clear();
    else game.pickNumber(Number(key));
    offer();
    $("#board [aria-pressed=true]")?.focus();
  } else if (key.toLowerCase() === "h") {
    askForHint();
  } else {
    return;
  }
  event.preventDefault();
}

document.onkeydown = press;
window.onhashchange = () => location.reload();
$("#open-help").onclick = () => game && $("#help").showModal();
connect(receive);
