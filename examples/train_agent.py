"""Train a small network against `greedy` by actor-critic, in NumPy: python examples/train_agent.py [UPDATES]"""

import sys

import numpy as np

from thirtyone import Rules
from thirtyone.env import BatchEnv

GAMES, STEPS, HIDDEN = 256, 16, 64
RATE, TRACE, CURIOSITY = 0.003, 0.8, 0.01
OUTCOMES, VALUE, LAP = slice(171, 189), 189, 193


def features(observations):
    """The flags as they are, the numbers scaled to about one, and each outcome as its gain on the rest."""
    x = observations.astype(np.float32)
    outcomes = x[:, OUTCOMES]
    usual = np.where(x[:, VALUE] > 0, x[:, VALUE], outcomes.max(axis=1))
    x[:, OUTCOMES] = (outcomes > 0) * (outcomes - usual[:, None]) / 6
    x[:, VALUE] = (usual - 42) / 6
    x[:, LAP : LAP + 3] /= (3, 3, 40)
    return x


class Agent:
    """One hidden layer. The last output is the value of the position, and the others score the actions."""

    def __init__(self, inputs, actions, rng):
        shapes = ((inputs, HIDDEN), 0.05), (HIDDEN, 0), ((HIDDEN, actions + 1), 0.01), (actions + 1, 0)
        self.weights = [rng.normal(0, spread, shape).astype(np.float32) for shape, spread in shapes]
        self.moments = [np.zeros((2, *each.shape), np.float32) for each in self.weights]
        self.updates = 0

    def think(self, x, masks):
        w1, b1, w2, b2 = self.weights
        hidden = np.maximum(x @ w1 + b1, 0)
        out = hidden @ w2 + b2
        scores = np.where(masks, out[:, :-1], -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), out[:, -1]

    def learn(self, x, hidden, chances, actions, advantages):
        """One step of Adam towards the actions that turned out better than expected."""
        surprise = -np.log(chances + 1e-9)
        slope = (np.eye(chances.shape[1], dtype=np.float32)[actions] - chances) * advantages[:, None]
        slope += CURIOSITY * chances * (surprise - (chances * surprise).sum(axis=1, keepdims=True))
        out = np.column_stack([slope, advantages / 2])
        back = out @ self.weights[2].T * (hidden > 0)
        self.updates += 1
        gradients = x.T @ back, back.sum(axis=0), hidden.T @ out, out.sum(axis=0)
        for weights, (mean, square), gradient in zip(self.weights, self.moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights += RATE * mean / (1 - 0.9**self.updates) / (np.sqrt(square / (1 - 0.99**self.updates)) + 1e-6)


def train(updates):
    rng = np.random.default_rng(1)
    # With one life a game is one round, so the reward comes soon after the moves that earned it.
    batch = BatchEnv(Rules(lives=1), players=2, size=GAMES, opponents="greedy")
    step = batch.reset(seed=1)
    agent = Agent(step.observations.shape[1], step.masks.shape[1], rng)
    wins = games = 0
    for update in range(1, updates + 1):
        seen, results = [], []
        for _ in range(STEPS):
            x = features(step.observations)
            hidden, chances, values = agent.think(x, step.masks)
            actions = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)
            step = batch.step(actions)
            seen.append((x, hidden, chances, actions))
            results.append((values, step.rewards[:, 0].copy(), ~step.done))
            wins, games = wins + (step.rewards[:, 0] > 0).sum(), games + step.done.sum()
        later, advantage, advantages = agent.think(features(step.observations), step.masks)[2], 0, []
        for values, rewards, goes_on in reversed(results):
            advantage = rewards + goes_on * (later + TRACE * advantage) - values
            later, advantages = values, [advantage, *advantages]
        agent.learn(*map(np.concatenate, zip(*seen, strict=True)), np.concatenate(advantages))
        if update in (1, 10, 30, updates) or update % 100 == 0:
            print(f"{update * STEPS * GAMES:>10,} steps: wins {wins / games:.1%} against greedy", flush=True)
            wins = games = 0


if __name__ == "__main__":
    train(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
