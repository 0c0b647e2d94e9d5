require "lib/srv"

Lib::Srv.get_order_async(id: 7).value ### program_api_error "no such order"
