"""Makes folders of weights for the expert from the shipped ones."""

from thirtyone.expert.net import EXCHANGES, net_for, save_net


def contrary_weights(folder):
    """Write narrower nets that prefer the options which the shipped ones like least, and return the folder."""
    folder.mkdir()
    for exchange in EXCHANGES:
        net = net_for(exchange)
        narrower = net._replace(first=net.first[:, 8:], second=net.second[8:, 2:], third=-net.third[2:])
        save_net(folder / f"{exchange}.npz", narrower)
    return folder
