require "csv"

totals = Hash.new(0)
CSV.parse(File.read("orders.csv"), headers: true) do |order|
  totals[order["customer"]] += order["count"].to_i * order["price"].to_f unless order["status"] == "cancelled"
end
report = totals.max_by(5, &:last).map { |customer, total| format("%-12s%10.2f", customer, total) }
puts "TITLE", report.join("\n")
