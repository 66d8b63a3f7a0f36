// Included before every submission: the headers and namespace that LeetCode supplies, and the
// harness.
#include <bits/stdc++.h>

#include "harness.h"

using namespace std;
