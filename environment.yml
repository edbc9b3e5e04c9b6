name: beyond-accuracy
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - beautifulsoup4>=4.13
  - contourpy>=1.2.1
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1.7
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - markdown-it-py>=3.0
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.4
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.0
  - pillow>=10.3
  - pygments>=2.18
  - python-duckdb>=1.2
  - traitlets>=5.14
  - voila>=0.5.8
  - pip
  - pip:
      - python-calamine>=0.12
      - --editable .
