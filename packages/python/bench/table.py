import pandas as pd

orders = pd.read_csv("orders.csv")
totals = orders.groupby(["region", "product"]).agg(cents=("cents", "sum"), weight=("weight", "mean"))
print(len(orders), len(totals), totals.cents.sum(), totals.cents.idxmax(), round(totals.weight.sum(), 6))
