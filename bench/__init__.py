"""The benchmark: byway beside its peers, on the same inputs."""
