// Setting a table and handing out its links, which this browser alone remembers.

import { dnupFace, luzBack, luzFace } from "./cards.js";
import { $, $$, fill, h } from "./dom.js";

const NAMES = ["Ada", "Bo", "Cy", "Di", "Eli"];
const options = await (await fetch("/options")).json();
const form = $("#setup");
const seats = NAMES.map(seatRow);

const remembered = () => JSON.parse(localStorage.tables ?? "[]");

function remember(tables) {
  localStorage.tables = JSON.stringify(tables);
  drawTables();
}

function seatRow(name, seat) {
  const who = h("select", { "aria-label": `Who plays seat ${seat + 1}` },
    h("option", { value: "" }, "Person"),
    options.bots.map((bot) => h("option", { value: bot }, `Bot: ${bot}`)));
  who.value = seat ? "heuristic" : "";
  const label = `Name in seat ${seat + 1}`;
  return h("div", {},
    h("input", { type: "text", value: name, required: "", maxlength: options.name_length, "aria-label": label }),
    who);
}

function drawCounts() {
  const { players } = options.games[form.elements.game.value];
  const chosen = Math.max(form.elements.players?.value ?? 4, players[0]);
  fill($("#counts"), players.map((count) => h("label", {},
    h("input", { type: "radio", name: "players", value: count, checked: count === chosen ? "" : null }),
    `${count} players`)));
  drawSeats();
}

const drawSeats = () => fill($("#seats"), seats.slice(0, form.elements.players.value));

async function ask(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  $("#problem").textContent = "";
  try {
    const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
    return response.status === 204 ? {} : await response.json();
  } catch {
    return { type: "refused", text: "The server does not answer. Is it running?" };
  }
}

async function deal(event) {
  event.preventDefault();
  const wish = {
    game: form.elements.game.value,
    seats: $$("#seats div").map(({ children: [name, who] }) => ({ name: name.value, bot: who.value || null })),
  };
  const answer = await ask("POST", "/tables", wish);
  if (answer.type === "refused") return complain(answer);
  const table = { ...wish, ...answer, made: Date.now() };
  remember([table, ...remembered()]);
  const people = table.tokens.filter(Boolean);
  if (people.length <= 1) location = address(table, people[0]);
  else $("#tables a").focus();
}

async function close(table) {
  if (!confirm("Close this table? Its links stop working. Its record stays on the server.")) return;
  const answer = await ask("DELETE", `/tables/${table.id}`, { key: table.key });
  if (answer.type === "refused" && answer.reason !== "no_table") return complain(answer);
  remember(remembered().filter(({ id }) => id !== table.id));
}

function complain({ text }) {
  $("#problem").textContent = text;
  $("#problem").scrollIntoView({ block: "nearest" });
}

// The token goes after the #, which browsers keep out of requests and so out of logs.
const address = (table, token) => `${location.origin}/tables/${table.id}${token ? `#${token}` : ""}`;

function linkRow(name, link, verb) {
  const field = h("input", { type: "text", readonly: "", value: link, "aria-label": `Link for ${name}` });
  async function copy({ target }) {
    field.select();
    // Over plain HTTP on a network, browsers have only the older way to copy.
    await (navigator.clipboard?.writeText(link) ?? document.execCommand("copy"));
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy"), 1500);
  }
  return h("div.link", {}, h("span", {}, name), field,
    h("button", { onclick: copy }, "Copy"),
    h(verb === "Sit" ? "a.button.primary" : "a.button", { href: link }, verb));
}

function drawTables() {
  const when = new Intl.DateTimeFormat([], { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });
  fill($("#tables"), remembered().map((table) => h("article", {},
    h("header", {},
      h("h2", {}, `${options.games[table.game].title} for ${table.seats.length} `, h("small", {}, when.format(table.made))),
      h("button.quiet", { onclick: () => close(table) }, "Close")),
    table.tokens.filter(Boolean).length > 1 && h("p", {}, "Send each person their own link. Whoever has it plays that seat."),
    table.tokens.map((token, seat) => token && linkRow(table.seats[seat].name, address(table, token), "Sit")),
    linkRow("Spectators", address(table), "Watch"))));
}

fill($("#dnup-fan"), ["3/8", "7/1", "10/2"].map((card) => dnupFace(card)));
fill($("#luz-fan"), luzFace("R4"), luzBack("yellow"), luzFace("B9"));
form.onsubmit = deal;
$(".games").onchange = drawCounts;
$("#counts").onchange = drawSeats;
drawCounts();
drawTables();
