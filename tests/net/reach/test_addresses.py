from ipaddress import ip_address

from ifaddr import IP, Adapter

from net.reach import addresses


def test_a_disconnected_adapter_gives_no_address_and_a_virtual_one_comes_last(monkeypatch):
    listed = [
        Adapter("{1}", "Realtek PCIe GbE", [IP("192.168.0.9", 24, "Ethernet")]),
        Adapter("{2}", "Hyper-V Virtual Ethernet", [IP("172.20.0.1", 20, "vEthernet (WSL)")]),
        Adapter("{3}", "Intel Wi-Fi 6", [IP("192.168.1.20", 24, "Wi-Fi")]),
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr(addresses, "_disconnected_adapters", lambda: {"Ethernet"})
    assert addresses.own_addresses() == (ip_address("192.168.1.20"), ip_address("172.20.0.1"))
