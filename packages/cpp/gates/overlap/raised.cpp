import lib.srv;

int main() {
  const auto order = lib::srv::get_order_async(7);
  order.get(); // ### program_api_error "no such order"
}
