require "gg"

GG::Session.finish("NAME(#{GG::Delegation.wait_for_subagents.map(&:summary).join})")
