"""The manual's example of a comparison on Dask, as a script."""

from distributed import Client, LocalCluster

from dnup import arena, luz
from dnup.bots import HeuristicBot, RandomBot

if __name__ == "__main__":
    cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:  # Or: with Client("tcp://scheduler:8786") as client:
        bots = [HeuristicBot(), RandomBot(), RandomBot()]
        print(arena.compare(luz.new_game, bots, games=12, seed=1, executor=client.get_executor()))
