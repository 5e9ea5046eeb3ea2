"""How a guest finds a table: invites, discovery, routers, tunnels and relays."""
