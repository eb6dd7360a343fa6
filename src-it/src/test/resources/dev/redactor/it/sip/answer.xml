<?xml version="1.0" encoding="UTF-8"?>
<scenario name="Answers, and fails unless the offer points at Redactor">
  <recv request="INVITE">
    <action>
      <ereg regexp="c=IN IP4 127\.0\.0\.1[^0-9]" search_in="body" check_it="true" assign_to="rewritten"/>
    </action>
  </recv>
  <send retrans="500"><![CDATA[
      SIP/2.0 200 OK
      [last_Via:]
      [last_From:]
      [last_Call-ID:]
      [last_CSeq:]
      [last_To:];tag=answer[call_number]
      [last_Record-Route:]
      Contact: <sip:sipp@[local_ip]:[local_port]>
      Content-Type: application/sdp
      Content-Length: [len]

      v=0
      o=- 1 1 IN IP4 [local_ip]
      s=-
      c=IN IP4 [local_ip]
      t=0 0
      m=audio [media_port] RTP/AVP 0
  ]]></send>
  <recv request="ACK" optional="true"/>
  <recv request="BYE"/>
  <send><![CDATA[
      SIP/2.0 200 OK
      [last_Via:]
      [last_From:]
      [last_Call-ID:]
      [last_CSeq:]
      [last_To:]
      Content-Length: 0
  ]]></send>
  <Reference variables="rewritten"/>
</scenario>
