require "csv"
require "gg"

totals = Hash.new(0)
CSV.parse(GG::Files.read_file("orders.csv").contents, headers: true) do |order|
  totals[order["customer"]] += order["count"].to_i * order["price"].to_f unless order["status"] == "cancelled"
end
report = totals.max_by(5, &:last).map { |customer, total| format("%-12s%10.2f", customer, total) }
GG::Views.open_text("TITLE", report.join("\n"))
