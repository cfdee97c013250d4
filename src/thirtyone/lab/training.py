"""Trains the expert's nets: python -m thirtyone.lab.training [FOLDER [SHARE]] [--from FOLDER]"""

import sys
from argparse import ArgumentParser
from pathlib import Path

from thirtyone.expert.net import read_weights
from thirtyone.expert.plain_net import FOLDER
from thirtyone.expert.training import train_all

if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m thirtyone.lab.training", description="Train the expert's two nets.")
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER, help="where to write them")
    parser.add_argument("share", nargs="?", type=float, default=1.0, help="of the full length, such as 0.125")
    parser.add_argument("--from", dest="earlier", metavar="FOLDER", help="train these nets further")
    options = parser.parse_args()
    try:
        train_all(options.folder, options.share, read_weights(options.earlier) if options.earlier else None)
    except ValueError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last whole generation.")
