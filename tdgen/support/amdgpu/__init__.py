"""The hand-written half of the `amdgpu` dialect."""
