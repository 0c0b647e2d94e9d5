require "gg"
require "lib/srv"

totals = Array.new(48) { |id| Lib::Srv.get_order_async(id:) }.map do |order|
  order.value.total
rescue GG::ApiError
  "failed"
end
GG::Views.open_text("totals", totals.join(" "))
