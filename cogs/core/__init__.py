"""What every cog stands on: the client, who may do what, and answering in time."""
