"""`pytest graders` grades the stubs in problems/, or the file or folder given by --submission."""

from problems.catalog import main_parts

from .items import grading_test

test_part = grading_test(lambda part: part.stub, main_parts())
