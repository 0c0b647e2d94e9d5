# All that runs before the guest's memory is snapshotted.

# Under `ruby`, a program has these without asking.
%w[rbconfig monitor did_you_mean pp set].each { |library| require library }

$LOAD_PATH.unshift("/gg_shell/replaced")
$LOAD_PATH.push("/gg_sdk", "/gg_gems")
autoload :Gem, "rubygems"

# The part of the guest that is gg's own.
module GGShell
  PROGRAM = "program.rb".freeze
  WORKSPACE = "/workspace".freeze
end

%w[abi functions wire pending report library modules exports tools processes kernel program].each do |part|
  require_relative "gg_shell/#{part}"
end

GGShell::Library.preload
Object.private_constant :GGShell, :GGHost
GGShell::Program.settle
