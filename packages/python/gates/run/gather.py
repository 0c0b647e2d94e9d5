import gg

summaries = "".join(result.summary for result in gg.delegation.wait_for_subagents())
gg.session.finish(f"NAME({summaries})")
