memspace_add_part(
  Migrate
  SOURCES Calls.cpp CheckedUnit.cpp Collect.cpp Diff.cpp Expressions.cpp Facts.cpp Findings.cpp
          HeaderOrder.cpp Include.cpp MemoryCalls.cpp Migration.cpp Planner.cpp Respell.cpp
          RuntimeCalls.cpp SlotTable.cpp Spellings.cpp Surroundings.cpp Tokens.cpp Typing.cpp
          UnitText.cpp UnseenCode.cpp Walker.cpp Write.cpp
  USES Project Model Finding Clang)
