"""TLS 1.3 with a self-signed certificate per table. Guests pin it, and trust no authority."""

import secrets
import ssl
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


def certify(seed: bytes) -> bytes:
    """A certificate, in DER, for the key made from `seed`. Pinning ignores its dates."""
    key = Ed25519PrivateKey.from_private_bytes(seed)
    name = x509.Name.from_rfc4514_string("CN=paravent")
    dates = datetime(2000, 1, 1, tzinfo=UTC), datetime(2999, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
    return builder.sign(key, None).public_bytes(serialization.Encoding.DER)


def server_context(seed: bytes, certificate: bytes) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    # `ssl` reads keys only from files, so the key touches the disk encrypted.
    password = secrets.token_hex().encode()
    key = Ed25519PrivateKey.from_private_bytes(seed).private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(password),
    )
    with TemporaryDirectory() as folder:
        chain = Path(folder, "table.pem")
        chain.write_bytes(key + ssl.DER_cert_to_PEM_cert(certificate).encode())
        context.load_cert_chain(chain, password=password)
    return context


def client_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context
