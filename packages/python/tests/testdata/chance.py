import os
import random
import secrets
import tempfile
import uuid

print(random.random())
print(random.Random().random())
print(secrets.token_hex())
print(os.urandom(16))
print(uuid.uuid4())
print(tempfile.mkdtemp())
