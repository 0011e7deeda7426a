// The socket. It joins with the token in the link, and joins again whenever the line drops.

import { language } from "./words.js";

// A line can die without closing, so a quiet one is tested, and a silent one given up.
const PING_SECONDS = 3;
const GIVE_UP_SECONDS = 8;

const newName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// The page keeps its name over a reload. It is stored only meanwhile, as a copied tab would share it.
const page = sessionStorage.page ?? newName();
delete sessionStorage.page;
addEventListener("pagehide", () => (sessionStorage.page = page));

// By these, the log says in which browser a seat's link was opened. Only the host's has the key.
const browser = (localStorage.browser ??= newName());
const token = location.hash.slice(1) || null;
const key = token && JSON.parse(localStorage.tables ?? "[]").find(({ tokens }) => tokens.includes(token))?.key;

let socket;
let again = false;

export function connect(receive) {
  const line = new WebSocket(new URL(location.pathname, location.origin.replace("http", "ws")));
  let silence = 0;
  const watch = setInterval(() => {
    silence += 1;
    if (silence === PING_SECONDS) send({ type: "ping" });
    if (silence === GIVE_UP_SECONDS) retry();
  }, 1000);

  function hangUp() {
    clearInterval(watch);
    line.onmessage = line.onclose = null;
    line.close();
  }

  function retry() {
    hangUp();
    receive({ type: "offline" });
    setTimeout(() => connect(receive), 1000);
  }

  socket = line;
  line.onopen = () => send({ token, language, page, browser, key, again });
  line.onclose = retry;
  line.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    silence = 0;
    again ||= message.type === "welcome";
    if (message.final) hangUp();
    if (message.type !== "pong") receive(message);
  };
}

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}
