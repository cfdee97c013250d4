"""Train an agent with MaskablePPO, and then enter it in the arena. It needs: pip install '.[env]' sb3-contrib

python examples/maskable_ppo.py
thirtyone arena examples/maskable_ppo.py:play greedy
"""

from functools import cache
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from thirtyone import Rules
from thirtyone.env import GymEnv, move_for, observe

# The model is kept beside this file, because a bot runs in its own folder.
MODEL, STEPS = Path(__file__).with_name("agent.zip"), 1_000_000
# The net is small, so more threads would only get in the way of the arena's workers.
torch.set_num_threads(1)


def train():
    """Learn from games of one life, in which the reward comes soon after the moves that earned it."""
    tables = make_vec_env(lambda: GymEnv(Rules(lives=1), players=2, opponents="greedy"), n_envs=64, seed=1)
    model = MaskablePPO("MultiInputPolicy", tables, n_steps=128, batch_size=512, n_epochs=4, gamma=1, seed=1, verbose=1)
    model.learn(STEPS, log_interval=10).save(MODEL)


@cache
def agent():
    return MaskablePPO.load(MODEL, device="cpu")


def play(view):
    seen = observe(view)
    action, _ = agent().predict(seen, action_masks=seen["action_mask"], deterministic=True)
    return move_for(view, action)


if __name__ == "__main__":
    train()
