require "lib/srv"

Lib::Srv.get_order_async(id: 1)
sleep 0.02
