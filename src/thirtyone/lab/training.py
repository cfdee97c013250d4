"""Trains the expert's nets from nothing: python -m thirtyone.lab.training [FOLDER [SHARE OF THE TRAINING]]"""

import sys
from pathlib import Path

from thirtyone.expert.plain_net import FOLDER
from thirtyone.expert.training import train_all

if __name__ == "__main__":
    try:
        train_all(Path(sys.argv[1]) if sys.argv[1:] else FOLDER, *map(float, sys.argv[2:3]))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last whole generation.")
