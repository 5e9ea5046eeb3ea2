"""What travels on a link: TLS, the handshake and the frames."""
