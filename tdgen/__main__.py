"""`python -m tdgen`."""

import sys

from tdgen.cli import main

sys.exit(main())
