// A bot for both games, in JavaScript with no packages. Try it with
//   dnup check-bot node examples/bot.js
//   dnup arena dnup "exec:node examples/bot.js" random random
const readline = require("node:readline");

const send = (message) => console.log(JSON.stringify(message));

function best(moves, score) {
  const scores = moves.map(score);
  return moves[scores.indexOf(Math.max(...scores))];
}

let dice = 1;
// A number from 0 to 1. It comes from the host's seed, so a seeded game repeats.
const random = () => (dice = (dice * 48271) % 2147483647) / 2147483647;

const choosers = {
  // Shed as many cards as possible, and take cards only now and then.
  dnup(view) {
    const shed = (move) => ({ play: move.cards?.length, add: 1, rotate: 0, take: -0.5 })[move.type];
    return best(view.legal_moves, (move) => shed(move) + random());
  },
  // Bet on a fair share of the tricks, then play high until the bet is made, and low after that.
  luz(view) {
    const bet = view.bets[view.seat];
    const tricks = Math.floor((view.rules?.hand_size ?? 10) / view.players);
    if (!bet) return { type: "bet", tricks, safety: true };
    const direction = view.tricks_won[view.seat] < bet.tricks ? 1 : -1;
    return best(view.legal_moves, (move) => direction * move.position);
  },
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "start") {
    dice = (Number(message.seed) % 2147483646) + 1;
    console.error(`seat ${message.seat} of ${message.players}`); // Standard error is the log.
    send({ type: "ready" });
  } else if (message.type === "choose") {
    send({ type: "move", id: message.id, move: choosers[message.view.game](message.view) });
  }
});
