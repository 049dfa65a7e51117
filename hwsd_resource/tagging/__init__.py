"""Tell which homonym a text means."""

from hwsd_resource.extras import require_models

require_models()
