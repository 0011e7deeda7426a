// Setting a table and handing out its links, which this browser alone remembers.

import { COLOR_NAMES, dnupFace, luzBack, luzFace } from "./cards.js";
import { $, $$, fill, h } from "./dom.js";
import { _, language, languageChooser, ngettext } from "./words.js";

const NAMES = ["Ada", "Bo", "Cy", "Di", "Eli"];
const OPTION_NAMES = {
  target_score: _("Score to win"),
  finish_round: _("Play the last round out"),
  rounds: _("Rounds"),
  trump: _("Trump"),
  penalty: _("Cost of a trick off"),
  hand_size: _("Cards in a hand"),
  highest: _("Highest value"),
};
const IS_LOCAL = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
const options = await (await fetch("/options")).json();
const seats = NAMES.map(seatRow);
const summaries = {}; // What the server says of each table, by id.
let isDealing = false;

const remembered = () => JSON.parse(localStorage.tables ?? "[]");

function remember(tables) {
  localStorage.tables = JSON.stringify(tables);
  drawTables();
}

function seatRow(name, seat) {
  const number = seat + 1;
  return h("div", {},
    h("input", { type: "text", value: name, required: "", maxlength: options.name_length, "aria-label": _("Name in seat {number}", { number }) }),
    h("select", { "aria-label": _("Who plays seat {number}", { number }) }));
}

function valueInWords(name, value) {
  if (value === null) return name === "highest" ? _("Automatic") : _("None");
  return { true: _("Yes"), false: _("No"), ...COLOR_NAMES }[value] ?? value;
}

const optionRow = (name, values, usual) => h("label", {}, OPTION_NAMES[name] ?? name,
  h("select", { name }, values.map((value) =>
    h("option", { value: JSON.stringify(value), selected: value === usual ? "" : null }, valueInWords(name, value)))));

/** The rules in which a table differs from the published game. */
const houseRules = ({ game, rules = {} }) => Object.entries(rules)
  .filter(([name, value]) => value !== options.games[game].rules[name])
  .map(([name, value]) => _("{option}: {value}", { option: OPTION_NAMES[name] ?? name, value: valueInWords(name, value) }));

function drawChoices() {
  const { players, bots, options: choices, rules } = options.games[form.elements.game.value];
  fill($("#rules"), Object.entries(choices).map(([name, values]) => optionRow(name, values, rules[name])));
  const chosen = Math.max(form.elements.players?.value ?? 4, players[0]);
  fill($("#counts"), players.map((count) => h("label", {},
    h("input", { type: "radio", name: "players", value: count, checked: count === chosen ? "" : null }),
    ngettext("{count} player", "{count} players", count))));
  seats.forEach(({ children: [, who] }, seat) => {
    const bot = who.length ? who.value : seat ? "heuristic" : "";
    fill(who, h("option", { value: "" }, _("Person")), bots.map((name) => h("option", { value: name }, _("Bot: {name}", { name }))));
    who.value = !bot || bots.includes(bot) ? bot : "heuristic";
  });
  drawSeats();
}

const drawSeats = () => fill($("#seats"), seats.slice(0, form.elements.players.value));

async function ask(method, path, body) {
  const headers = { "Content-Type": "application/json", "Accept-Language": language };
  try {
    const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
    return response.status === 204 ? {} : await response.json();
  } catch {
    return { type: "refused", text: _("The server does not answer. Is it running?") };
  }
}

async function deal(event) {
  event.preventDefault();
  const wish = {
    game: form.elements.game.value,
    seats: $$("#seats div").map(({ children: [name, who] }) => ({ name: name.value, bot: who.value || null })),
    rules: Object.fromEntries($$("#rules select").map(({ name, value }) => [name, JSON.parse(value)])),
  };
  if (isDealing) return;
  isDealing = true;
  complain({ text: "" });
  const answer = await ask("POST", "/tables", wish);
  if (answer.type === "refused") {
    isDealing = false;
    return complain(answer);
  }
  const table = { ...wish, ...answer, made: Date.now() };
  remember([table, ...remembered()]);
  const people = table.tokens.filter(Boolean);
  isDealing = people.length <= 1; // Until the page has left.
  if (isDealing) location = address(table, people[0]);
  else $("#tables a").focus();
}

async function close(table) {
  if (!confirm(_("Close this table? Its links stop working. Its record stays on the server."))) return;
  await lookUp(table); // It is the only way to a rematch that is not listed yet.
  const answer = await ask("DELETE", `/tables/${table.id}`, { key: table.key });
  if (answer.type === "refused" && answer.reason !== "no_table") return complain(answer);
  remember(remembered().filter(({ id }) => id !== table.id));
}

function complain({ text }) {
  $("#problem").textContent = text;
  $("#problem").scrollIntoView({ block: "nearest" });
}

/** Ask how a table stands. Its rematches have the same secrets, and so are this browser's too. */
async function lookUp(table) {
  const { series = [] } = (summaries[table.id] = await ask("GET", `/tables/${table.id}/summary`));
  const found = series.filter((id) => !remembered().some((known) => known.id === id)).map((id) => ({ ...table, id }));
  localStorage.tables = JSON.stringify([...found.toReversed(), ...remembered()]);
  await Promise.all(found.map(lookUp));
}

// The token goes after the #, which browsers keep out of requests and so out of logs.
const address = (table, token) => `${location.origin}/tables/${table.id}${token ? `#${token}` : ""}`;

/** Whoever set a table is its first person, until they sit elsewhere. */
const ownSeat = (table) => table.own ?? table.tokens.findIndex(Boolean);

function sitElsewhere(table, seat) {
  const details = { name: table.seats[seat].name, own: table.seats[ownSeat(table)].name };
  if (!confirm(_("This seat is for {name}, and shows cards that {own} must not see. Sit here as {name}?", details))) return;
  remember(remembered().map((each) => (each.id === table.id ? { ...each, own: seat } : each)));
  location = address(table, table.tokens[seat]);
}

function linkRow(name, link, opener) {
  const field = h("input", { type: "text", readonly: "", value: link, "aria-label": _("Link for {name}", { name }) });
  async function copy({ target }) {
    field.select();
    // Over plain HTTP on a network, browsers have only the older way to copy.
    await (navigator.clipboard?.writeText(link) ?? document.execCommand("copy"));
    target.textContent = _("Copied");
    setTimeout(() => (target.textContent = _("Copy")), 1500);
  }
  return h("div.link", {}, h("span", {}, name), field, h("button", { onclick: copy }, _("Copy")), opener);
}

function seatLink(table, seat) {
  const link = address(table, table.tokens[seat]);
  return linkRow(table.seats[seat].name, link, seat === ownSeat(table)
    ? h("a.button.primary", { href: link }, _("Sit"))
    : h("button", { onclick: () => sitElsewhere(table, seat) }, _("Sit")));
}

/** What tells a table from the others: when it was set or which game it is, and how it stands. */
function standing({ id, made }) {
  const { number = 1, has_ended, turn, reason } = summaries[id] ?? {};
  const when = new Intl.DateTimeFormat(language, { month: "short", day: "numeric", hour: "numeric", minute: "numeric", second: "numeric" });
  const progress = has_ended ? _("Finished") : turn > 0 && ngettext("In play, {count} move", "In play, {count} moves", turn);
  const parts = [when.format(made), number > 1 && _("Game {number}", { number }), reason === "no_table" ? _("Not on this server") : progress];
  return parts.filter(Boolean).join(" · ");
}

function drawTables() {
  fill($("#tables"), remembered().map((table) => h("article", {},
    h("header", {},
      h("h2", {}, _("{game} for {count}", { game: options.games[table.game].title, count: table.seats.length }), " ",
        h("small", {}, standing(table))),
      h("button.quiet", { onclick: () => close(table) }, _("Close"))),
    h("p.rules", {}, houseRules(table).join(" · ")),
    table.tokens.filter(Boolean).length > 1 && !summaries[table.id]?.has_ended && [
      h("p", {}, _("Send each person their own link. Whoever has it plays that seat.")),
      IS_LOCAL && h("p", {}, _("These links work on this computer only. For other devices, start the server with --host 0.0.0.0, and open this page at the computer's network address.")),
    ],
    table.tokens.map((token, seat) => token && seatLink(table, seat)),
    linkRow(_("Spectators"), address(table), h("a.button", { href: address(table) }, _("Watch"))))));
}

const gameChoice = (game, cards, pitch) => h("label", {},
  h("input", { type: "radio", name: "game", value: game, checked: game === "dnup" ? "" : null }),
  h("span.fan", { "aria-hidden": true }, cards), h("strong", {}, options.games[game].title), pitch);

const form = h("form", { id: "setup", onsubmit: deal },
  h("fieldset.games", { "aria-label": _("Game"), onchange: drawChoices },
    gameChoice("dnup", ["3/8", "7/1", "10/2"].map((card) => dnupFace(card)), _("Empty your hand first. Beaten cards come back upside down.")),
    gameChoice("luz", [luzFace("R4"), luzBack("yellow"), luzFace("B9")], _("Bet on your tricks, seeing every hand but your own."))),
  h("fieldset.counts", { id: "counts", "aria-label": _("Number of players"), onchange: drawSeats }),
  h("div", { id: "seats" }),
  h("details", {}, h("summary", {}, _("House rules")), h("div", { id: "rules" })),
  h("p", { id: "problem", role: "alert" }),
  // The second click of a double click deals nothing.
  h("button.primary", { onclick: ({ detail }) => detail < 2 }, _("Deal")));

// A change of language loads the page again, and must not lose what was entered.
const fields = () => $$("#setup input, #setup select");
const keepEntries = () => (sessionStorage.entries = JSON.stringify(fields().map(({ checked, value }) => ({ checked, value }))));

fill($("main"),
  h("header", { onchange: keepEntries }, h("h1", {}, _("Set a table")), languageChooser()),
  form,
  h("section", { id: "tables", "aria-label": _("Your tables") }),
  h("footer", {}, _("An unofficial table. Kei Kajino designed dnup, and Gilles-Romain Fonteny is its artist (Asmodee). LUZ is by Taiki Shinzawa (IELLO).")));
drawChoices();
JSON.parse(sessionStorage.entries ?? "[]").forEach(({ checked, value }, index) => {
  if (checked) fields()[index].click(); // This draws the fields that depend on it.
  fields()[index].value = value;
});
delete sessionStorage.entries;
window.onpageshow = ({ persisted }) => persisted && location.reload();
await Promise.all(remembered().map(lookUp));
drawTables();
