from tests.support.process import until


async def test_a_removal_while_the_connection_is_lost_is_noticed_at_the_next_ready(standin, host):
    gone, staying = standin.servers[:2]
    async with host.running():
        for server in (gone, staying):
            await standin.ask(server, "help")
        standin.servers.remove(gone)
        await standin.disconnect(resumable=False)
        await until(lambda: host.sql("SELECT 1 FROM campaigns WHERE removed_at IS NOT NULL"))
    assert host.sql("SELECT guild FROM campaigns WHERE removed_at IS NOT NULL") == [(gone.id,)]
