// What LeetCode puts before an answer, and the harness.
#include <bits/stdc++.h>

#include "harness.h"

using namespace std;
