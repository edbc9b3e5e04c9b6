name: beyond-accuracy
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4>=4.13
  - contourpy>=1.2.1
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1.7
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - numpy>=2.0
  - pillow>=10.3
  - python-calamine>=0.3
  - python-duckdb>=1.2
  - pip
  - pip:
      - --editable .
