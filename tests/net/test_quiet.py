import logging

import net.quiet  # noqa: F401


def test_asyncio_reports_errors_but_not_a_peers_reset(caplog):
    gone = OSError()
    gone.winerror = 64
    for error in (ConnectionResetError(), gone, KeyError()):
        logging.getLogger("asyncio").error("failed", exc_info=error)
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]
