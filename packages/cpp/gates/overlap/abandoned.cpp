import lib.srv;

int main() { static_cast<void>(lib::srv::get_order_async(1)); }
