// A bot in JavaScript. Measure it with: thirtyone arena examples/bot.js greedy
// It reads a View on each line of its input, and answers with one of that view's legal moves.

const points = (card) => (card[0] === "A" ? 11 : Number(card[0]) || 10);
const inSuit = (cards, suit) => cards.reduce((sum, card) => sum + (card[1] === suit ? points(card) : 0), 0);
const value = (cards) => Math.max(...[..."CDHS"].map((suit) => inSuit(cards, suit)));
const without = (cards, lost) => cards.filter((card) => card !== lost);

/** Say how good a hand a move leaves. */
function worth(view, move) {
  const [action, give, take] = move.split(" ");
  const { hand, face_up: faceUp } = view;
  if (action === "discard") return value(without(hand, give));
  if (action === "take") return Math.max(...hand.map((card) => value([...without(hand, card), ...faceUp])));
  if (action === "swap") return give === "all" ? value(faceUp) : value([...without(hand, give), take]);
  // A face-up card has to gain more than a draw is likely to, and a swap has to gain something.
  return value(hand) + (action === "draw" ? 2 : 0.5);
}

function choose(view) {
  if (view.legal_moves.includes("knock") && view.score.value >= Math.min(21 + view.lap, 29)) return "knock";
  const moves = view.legal_moves.filter((move) => !move.endsWith("knock"));
  return moves.reduce((best, move) => (worth(view, move) > worth(view, best) ? move : best));
}

// This form of import works whether Node takes the file for a module or for a script.
import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => console.log(choose(JSON.parse(line))));
});
