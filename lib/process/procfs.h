#pragma once

#include "process/linux.h"
