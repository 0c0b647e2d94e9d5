%w[core files shell board tasks memories docs views context delegation skills programs session].each do |part|
  require_relative "gg/#{part}"
end
