from beyond_accuracy.cli import main

raise SystemExit(main())
