<?xml version="1.0"?>
<opencv_storage>
  <haartraining>
    <size>16 16</size>
    <haarvest>
      <version>1</version>
      <minContrast>9.9</minContrast>
      <fingerprint>"17e0f2d448dd9e90"</fingerprint>
      <lineWeight>3</lineWeight>
    </haarvest>
  </haartraining>
</opencv_storage>
