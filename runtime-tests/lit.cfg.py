from pathlib import Path

config, lit_config = globals()["config"], globals()["lit_config"]
config.test_source_root = str(Path(__file__).parent)
common = Path(__file__).parents[1] / "lit.common.py"
lit_config.load_config(config, str(common))
