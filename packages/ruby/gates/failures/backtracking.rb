text = "#{"a" * 80}b"
text.match?(/\A(a|aa)+\1\z/) ### sandbox_timeout "(?i)time"
