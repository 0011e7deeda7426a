// The socket. It joins with the token in the link, and joins again whenever the line drops.

let socket;

export function connect(receive) {
  const url = new URL(location.pathname, location.origin.replace("http", "ws"));
  let isFinal = false;
  socket = new WebSocket(url);
  socket.onopen = () => send({ token: location.hash.slice(1) || null });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    isFinal = message.final;
    receive(message);
  };
  socket.onclose = () => {
    if (isFinal) return;
    receive({ type: "offline" });
    setTimeout(() => connect(receive), 1000);
  };
}

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}
