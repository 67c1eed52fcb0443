"""What translated C++ calls, as `cpp`. The headers in `tdgen/cpp/model/` name all of it."""

from tdgen.runtime.cpp.adapters import *  # noqa: F403
from tdgen.runtime.cpp.affine_maps import *  # noqa: F403
from tdgen.runtime.cpp.apfloats import *  # noqa: F403
from tdgen.runtime.cpp.attributes import *  # noqa: F403
from tdgen.runtime.cpp.classes import *  # noqa: F403
from tdgen.runtime.cpp.containers import *  # noqa: F403
from tdgen.runtime.cpp.copies import *  # noqa: F403
from tdgen.runtime.cpp.failures import *  # noqa: F403
from tdgen.runtime.cpp.integers import *  # noqa: F403
from tdgen.runtime.cpp.llvm_builder import *  # noqa: F403
from tdgen.runtime.cpp.methods import *  # noqa: F403
from tdgen.runtime.cpp.operations import *  # noqa: F403
from tdgen.runtime.cpp.parser import *  # noqa: F403
from tdgen.runtime.cpp.printer import *  # noqa: F403
from tdgen.runtime.cpp.strings import *  # noqa: F403
from tdgen.runtime.cpp.views import *  # noqa: F403
