SAME = []
RANDOM = []
STAND_INS = []
